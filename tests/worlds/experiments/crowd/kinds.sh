source "$here/experiments.sh"

breaks traffic-scales 'A B' '4s A interact Hello'
says 'One join makes Hello send 3 times with 4 players, 7 times with 8 and 15 times with 16'
breaks traffic-scales 'A B' '4s A interact History'
says 'events of History are still queued'
holds traffic-scales 'A B' '4s A interact Chatter'
holds traffic-scales 'A B' '4s A interact Stream'
