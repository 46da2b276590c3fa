seeds=400 check 1 --no-assumptions --assume join-snapshot=lost
says 'fields-agree:' 'assume join-snapshot lost'
