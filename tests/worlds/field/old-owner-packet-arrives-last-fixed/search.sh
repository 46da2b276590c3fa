seeds=300 check 0 --no-assumptions --assume handover=overlapping
lacks 'fields-agree:'
