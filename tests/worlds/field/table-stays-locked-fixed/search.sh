seeds=300 check 0 --assume leave-order=left-first
