check 3 --no-assumptions
says doubted no-halt 'Play in Unity'
lacks violated
