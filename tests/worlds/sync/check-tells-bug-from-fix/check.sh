check 1 --no-assumptions
says fields-agree 'Forgetful: count'
lacks 'fields-agree: Careful'
