check 1 --no-assumptions
says violated fields-agree count
