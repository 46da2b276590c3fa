check 1 --no-assumptions
says 'violated fields-agree: Never: count' 'warning fields-agree: Local: time' 'keep rewriting'
lacks 'Often: count' 'Seldom: count'
says 'violated fields-agree: Unsent: time' 'warning fields-agree: Sampled: time'
