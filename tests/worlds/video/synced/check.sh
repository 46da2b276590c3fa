seeds=100 check 0 --no-assumptions --strict
says fields-agree goes-quiet
lacks stand-ins
