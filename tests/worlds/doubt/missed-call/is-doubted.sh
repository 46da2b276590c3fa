check 0 --no-assumptions
says doubted 'lit is null' Gadget.Measure
lacks violated

remove_program Wiring
check 0 --no-assumptions
says doubted 'lit is null' 'stand-in for Wiring'
lacks violated
