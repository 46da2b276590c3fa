--- !u!114 &9001
MonoBehaviour:
  m_GameObject: &Thing
  m_Script: {fileID: 11500000, guid: 0123456789abcdef0123456789abcdef, type: 3}
  _udonSharpBackingUdonBehaviour: &Thing.Thing
  count: 1
  added: 2
