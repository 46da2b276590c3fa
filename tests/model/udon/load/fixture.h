// A throw-away project for one test. Criterion gives each test a process of its own.
#ifndef TESTS_MODEL_UDON_LOAD_FIXTURE_H
#define TESTS_MODEL_UDON_LOAD_FIXTURE_H

#include "model/udon/load/scene.h"
#include "tests/tools/world_builder.h"

#include <criterion/criterion.h>
#include <udonsim/file.h>

#define OBJECT(id, transform, name, father, children)                                              \
    "--- !u!1 &" #id "\nGameObject:\n  m_Component:\n  - component: {fileID: " #transform "}\n"    \
    "  m_Name: " name "\n  m_IsActive: 1\n--- !u!4 &" #transform "\nTransform:\n"                  \
    "  m_GameObject: {fileID: " #id "}\n  m_Father: {fileID: " #father "}\n"                       \
    "  m_Children: [" children "]\n"
#define SCRIPT(id, object, script)                                                                 \
    "--- !u!114 &" #id "\nMonoBehaviour:\n  m_GameObject: {fileID: " #object "}\n"                 \
    "  m_Enabled: 1\n  m_Script: {fileID: 11500000, guid: " script ", type: 3}\n"
// What follows goes into its m_Modifications.
#define INSTANCE(id, path, parent)                                                                 \
    "--- !u!1001 &" #id "\nPrefabInstance:\n"                                                      \
    "  m_SourcePrefab: {fileID: 100100000, guid: ${" path "}, type: 3}\n"                          \
    "  m_Modification:\n    m_TransformParent: {fileID: " #parent "}\n    m_Modifications:\n"
#define CHANGE(target, path, value, reference)                                                     \
    "    - target: {fileID: " #target ", guid: 0a, type: 3}\n      propertyPath: " path "\n"       \
    "      value: " value "\n      objectReference: {fileID: " #reference "}\n"
#define ALIAS(class_id, id, instance, source_id)                                                   \
    "--- !u!" #class_id " &" #id " stripped\nAlias:\n"                                             \
    "  m_CorrespondingSourceObject: {fileID: " #source_id ", guid: 0a,\n    type: 3}\n"            \
    "  m_PrefabInstance: {fileID: " #instance "}\n"

extern UsArena arena;
extern UsError error;
extern WorldBuilder world;

void fixture_start(void);
void fixture_finish(void); // Deletes the project.

void add_behaviour(const char *name, const char *assembly);
void add_yaml(const char *path, const char *documents);
const char *in_project(const char *path);
const char *in_worlds(const char *path); // Skips the test unless UDONSIM_WORLDS is set.
UnityProject *open_project(void);        // Writes `world` first.
const UdonProgram *load_program(const char *name);
const UdonScene *try_scene(const char *path);
const UdonScene *load_scene(const char *path);
void expect_words(const char *message, const char *words);

#endif
