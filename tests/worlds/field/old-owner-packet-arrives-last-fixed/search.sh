seeds=300 check 0 --no-assumptions --assume handover=overlapping --players 4 --set jitter=1s
lacks 'fields-agree:'
