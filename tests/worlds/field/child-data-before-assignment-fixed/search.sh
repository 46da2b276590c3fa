seeds=100 check 0 --no-assumptions --assume snapshot-order=reversed
lacks 'no-halt:'
