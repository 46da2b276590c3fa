check 1 --no-assumptions
says 'violated fields-agree: Never: count'
lacks 'Often: count' 'Seldom: count'
