seeds=100 check 1 --no-assumptions --assume inactive-send=waits
says 'fields-agree:' 'assume inactive-send waits'
