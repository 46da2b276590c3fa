source "$here/experiments.sh"

breaks joiners-see-the-same 'A B' '4s B interact Door'
says 'there all along, Leaf is off' 'join afterwards, it is on' 'only a warning'
breaks joiners-see-the-same 'A B' '4s B interact Volume'
says 'count of Volume goes from 1 back to 0'
lacks 'only a warning'
breaks joiners-see-the-same 'A B' '4s B interact Gate'
says 'count of Gate goes from 1 back to 0' 'only a warning, because each join toggles it'

holds joiners-see-the-same 'A B' '4s B interact Backstage'
holds joiners-see-the-same 'A B' '4s A interact Lobby'
holds joiners-see-the-same 'A B' '40s B wait'
holds joiners-see-the-same 'A B' '4s B interact Blinker' '27s B wait'
