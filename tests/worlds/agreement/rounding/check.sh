check 1 --no-assumptions
says 'warning fields-agree: Ball: near, spot' 'no more than rounding' 'violated fields-agree: Ball: away, far'
