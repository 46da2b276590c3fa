# The default layer no longer meets itself.
mkdir -p ProjectSettings
printf '  m_LayerCollisionMatrix: feffffff%s\n' "$(printf 'ffffffff%.0s' $(seq 31))" \
    >ProjectSettings/DynamicsManager.asset
exits 1 udonsim replay local-pickup-enters-for-its-holder.scn
says 'var Slot log = +Ball'
