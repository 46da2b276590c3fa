seeds=300 check 1 --no-assumptions --assume handover=overlapping
says 'fields-agree:' 'assume handover overlapping'
