/* Cython writes thousands of reference decrements, most of them for errors. As calls, they compile
   sooner than as inline code. This suits an extension whose time goes to loops in C. */
#undef Py_DECREF
#undef Py_XDECREF
#define Py_DECREF(object) Py_DecRef((PyObject*)(object))
#define Py_XDECREF(object) Py_DecRef((PyObject*)(object))
