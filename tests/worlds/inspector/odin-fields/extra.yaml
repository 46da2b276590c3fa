--- !u!114 &9001
MonoBehaviour:
  m_GameObject: &Thing
  m_Script: {fileID: 11500000, guid: 0123456789abcdef0123456789abcdef, type: 3}
  _udonSharpBackingUdonBehaviour: &Thing.Thing
  serializationData:
    SerializedFormat: 2
    ReferencedUnityObjects:
    - &Thing
    SerializationNodes:
    - {Name: 'grid', Entry: 7, Data: '0|System.Int32[][], mscorlib'}
    - {Name: '', Entry: 12, Data: '2'}
    - {Name: '', Entry: 7, Data: '1|System.Int32[], mscorlib'}
    - {Name: '', Entry: 14, Data: '2'}
    - {Name: '', Entry: 3, Data: '4'}
    - {Name: '', Entry: 3, Data: '-5'}
    - {Name: '', Entry: 13, Data: ''}
    - {Name: '', Entry: 8, Data: ''}
    - {Name: '', Entry: 9, Data: '1'}
    - {Name: '', Entry: 13, Data: ''}
    - {Name: '', Entry: 8, Data: ''}
    - {Name: 'mixed', Entry: 7, Data: '2|System.Object[], mscorlib'}
    - {Name: '', Entry: 12, Data: '4'}
    - {Name: '', Entry: 1, Data: 'text'}
    - {Name: '', Entry: 7, Data: '3|System.Single, mscorlib'}
    - {Name: '', Entry: 4, Data: '2.5'}
    - {Name: '', Entry: 8, Data: ''}
    - {Name: '', Entry: 7, Data: '4|System.Char, mscorlib'}
    - {Name: '', Entry: 1, Data: 'c'}
    - {Name: '', Entry: 8, Data: ''}
    - {Name: '', Entry: 10, Data: '0'}
    - {Name: '', Entry: 13, Data: ''}
    - {Name: '', Entry: 8, Data: ''}
    - {Name: 'scores', Entry: 7, Data: '5|VRC.SDK3.Data.DataDictionary, VRCSDK3'}
    - {Name: '', Entry: 12, Data: '1'}
    - {Name: '', Entry: 7, Data: ''}
    - {Name: '$k', Entry: 7, Data: 'VRC.SDK3.Data.DataToken, VRCSDK3'}
    - {Name: '_type', Entry: 3, Data: '12'}
    - {Name: '_string', Entry: 1, Data: 'red'}
    - {Name: '', Entry: 8, Data: ''}
    - {Name: '$v', Entry: 7, Data: 'VRC.SDK3.Data.DataToken, VRCSDK3'}
    - {Name: '_type', Entry: 3, Data: '6'}
    - {Name: '_int', Entry: 3, Data: '7'}
    - {Name: '', Entry: 8, Data: ''}
    - {Name: '', Entry: 8, Data: ''}
    - {Name: '', Entry: 13, Data: ''}
    - {Name: '', Entry: 8, Data: ''}
