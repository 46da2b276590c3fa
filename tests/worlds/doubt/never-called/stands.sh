check 1 --no-assumptions
says violated 'lit is null'
