seeds=400 check 0 --no-assumptions --assume join-snapshot=lost
lacks 'fields-agree:'
