--- !u!1773428102 &9001
ParentConstraint:
  m_GameObject: &Thing
--- !u!195 &9002
NavMeshAgent:
  m_GameObject: &Thing
--- !u!320 &9003
PlayableDirector:
  m_GameObject: &Thing
--- !u!483693784 &9004
TilemapRenderer:
  m_GameObject: &Thing
--- !u!114 &9005
MonoBehaviour:
  m_GameObject: &Thing
  m_Script: {fileID: 11500000, guid: a200b19ca1a9685429ed7e043c28e904, type: 3}
--- !u!114 &9006
MonoBehaviour:
  m_GameObject: &Thing
  m_Script: {fileID: -926596935, guid: 58e2f01a24261a14cb82e6d3399e8b16, type: 3}
