seeds=100 check 1 --no-assumptions --assume snapshot-order=reversed
says 'no-halt:' 'assume snapshot-order reversed'
