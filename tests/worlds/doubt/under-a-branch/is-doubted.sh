check 0 --no-assumptions
says doubted no-halt Gadget.isReady
lacks violated
