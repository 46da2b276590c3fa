for rule in 'clicking = false/key Mouse1' 'tilt = 0/key "Mouse X"' 'log != "down "/key E' \
    'log != TrueTrue/key InputJump'; do
    echo "always var Keys ${rule%/*}" >rules.txt
    check 1 --no-assumptions --rules rules.txt
    says "${rule#*/}"
done
