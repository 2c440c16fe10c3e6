/* Lets the compiled engine read a msgspec Struct's fields as quickly as Python does.

   mypyc looks a field up by name every time. With this header, each place in the code remembers
   where the field lay in the last type that it met, as the interpreter does for __slots__.
   Python gives a type a new version whenever it changes, and whatever is not a plain slot goes
   the usual way, so this changes no behaviour. It needs GCC or Clang, and is optional. */

#include <Python.h>
#include <structmember.h>

#ifndef Py_GIL_DISABLED

typedef struct {
    unsigned int type_version;
    PyObject *name;
    Py_ssize_t offset; /* 0 if it is not a plain slot */
} FieldCache;

static Py_NO_INLINE void find_field(FieldCache *cache, PyTypeObject *type, PyObject *name)
{
    cache->offset = 0;
    int plain = type->tp_getattro == PyObject_GenericGetAttr;
    PyObject *found = plain && PyUnicode_CheckExact(name) ? _PyType_Lookup(type, name) : NULL;
    if (found && Py_IS_TYPE(found, &PyMemberDescr_Type) && type->tp_version_tag) {
        PyMemberDef *member = ((PyMemberDescrObject *)found)->d_member;
        if (member->type == T_OBJECT_EX && !member->flags
            && PyType_IsSubtype(type, PyDescr_TYPE(found)))
            cache->offset = member->offset;
    }
    cache->type_version = type->tp_version_tag;
    Py_XSETREF(cache->name, Py_NewRef(name));
}

static inline PyObject *get_field(FieldCache *cache, PyObject *object, PyObject *name)
{
    PyTypeObject *type = Py_TYPE(object);
    if (__builtin_expect(type->tp_version_tag != cache->type_version || name != cache->name, 0))
        find_field(cache, type, name);
    PyObject *value = cache->offset ? *(PyObject **)((char *)object + cache->offset) : NULL;
    return __builtin_expect(value != NULL, 1) ? Py_NewRef(value) : PyObject_GetAttr(object, name);
}

#define PyObject_GetAttr(object, name) \
    ({ static FieldCache cache; get_field(&cache, (object), (name)); })

#endif
