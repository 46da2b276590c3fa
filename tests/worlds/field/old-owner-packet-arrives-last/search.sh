seeds=2000 check 1 --no-assumptions --assume handover=overlapping --players 4 --set jitter=1s
says 'fields-agree:' 'assume handover overlapping'
