/* Lets the compiled engine read and write a msgspec Struct's fields as quickly as Python does.

   mypyc looks a field up by name every time. With this header it remembers where the field lies
   in each type, as the interpreter does for __slots__. Python gives a type a new version whenever
   it changes, and whatever is not a plain slot goes the usual way, so this changes no behaviour.
   It needs GCC or Clang, and is optional. */

#include <Python.h>
#include <structmember.h>

#ifndef Py_GIL_DISABLED

typedef struct {
    PyObject *name;
    unsigned int type_version;
    unsigned short to_read, to_write; /* offsets, or 0 to go the usual way */
} Field;

#define FIELD_BITS 12
static Field known_fields[1 << FIELD_BITS];

/* Not frozen, and with no __setattr__ of its own. */
static int is_plain_struct(PyTypeObject *type)
{
    for (PyTypeObject *base = type; base; base = base->tp_base)
        if (strcmp(base->tp_name, "Struct") == 0
            && strcmp(Py_TYPE(base)->tp_name, "msgspec._core.StructMeta") == 0)
            return type->tp_setattro == base->tp_setattro;
    return 0;
}

static Py_NO_INLINE void find_field(Field *field, PyTypeObject *type, PyObject *name)
{
    field->to_read = field->to_write = 0;
    int plain = type->tp_getattro == PyObject_GenericGetAttr && PyUnicode_CheckExact(name);
    PyObject *found = plain ? _PyType_Lookup(type, name) : NULL;
    if (found && Py_IS_TYPE(found, &PyMemberDescr_Type) && type->tp_version_tag) {
        PyMemberDef *member = ((PyMemberDescrObject *)found)->d_member;
        if (member->type == T_OBJECT_EX && !member->flags && member->offset <= USHRT_MAX
            && PyType_IsSubtype(type, PyDescr_TYPE(found))) {
            field->to_read = member->offset;
            field->to_write = is_plain_struct(type) ? member->offset : 0;
        }
    }
    field->type_version = type->tp_version_tag;
    Py_XSETREF(field->name, Py_NewRef(name));
}

static inline Field *field_of(PyObject *object, PyObject *name)
{
    PyTypeObject *type = Py_TYPE(object);
    uint32_t hash = ((uint32_t)(uintptr_t)name ^ type->tp_version_tag) * 2654435761u;
    Field *field = &known_fields[hash >> (32 - FIELD_BITS)];
    if (__builtin_expect(field->type_version != type->tp_version_tag || field->name != name, 0))
        find_field(field, type, name);
    return field;
}

static inline PyObject *get_field(PyObject *object, PyObject *name)
{
    unsigned offset = field_of(object, name)->to_read;
    PyObject *value = offset ? *(PyObject **)((char *)object + offset) : NULL;
    return __builtin_expect(value != NULL, 1) ? Py_NewRef(value) : PyObject_GetAttr(object, name);
}

static inline int set_field(PyObject *object, PyObject *name, PyObject *value)
{
    unsigned offset = field_of(object, name)->to_write;
    /* msgspec must see a container go in, to tell the garbage collector. */
    if (!offset || !value || PyType_IS_GC(Py_TYPE(value)))
        return PyObject_SetAttr(object, name, value);
    PyObject **slot = (PyObject **)((char *)object + offset);
    Py_XSETREF(*slot, Py_NewRef(value));
    return 0;
}

#define PyObject_GetAttr get_field
#define PyObject_SetAttr set_field

#endif
