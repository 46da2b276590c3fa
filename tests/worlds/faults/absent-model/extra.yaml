--- !u!1001 &51
PrefabInstance:
  m_SourcePrefab: {fileID: 100100000, guid: ${Assets/Gone.fbx}, type: 3}
  m_Modification:
    m_TransformParent: {fileID: 0}
    m_Modifications:
    - target: {fileID: 919132149155446097, guid: ${Assets/Gone.fbx}, type: 3}
      propertyPath: m_Name
      value: Rock
      objectReference: {fileID: 0}
