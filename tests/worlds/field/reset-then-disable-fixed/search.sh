seeds=100 check 0 --no-assumptions --assume inactive-send=waits
lacks 'fields-agree:'
