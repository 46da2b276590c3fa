check 1 --no-assumptions --set stand-ins=zero
says 'violated fields-agree: '{Reader,Publisher,Plain}': count' 'warning fields-agree: Scratch: count' \
    'only a warning, because OnPreSerialization'
