check 1 --no-assumptions
says 'violated fields-agree: Outbox: count'
lacks 'Outbox: message'
