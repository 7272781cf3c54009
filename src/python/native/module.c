#include "python/native/functions.h"
#include "python/native/native.h"

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "filterscope._native"};

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void)
{
    PyObject *module = PyModule_Create(&definition);
    if (module && (PyModule_AddFunctions(module, native_dlpack_functions) ||
                   PyModule_AddFunctions(module, native_loading_functions) ||
                   PyModule_AddFunctions(module, native_run_functions) ||
                   PyModule_AddFunctions(module, native_stage_functions) ||
                   PyModule_AddStringConstant(module, "VERSION", fsc_version()) ||
                   PyModule_AddIntConstant(module, "CUDA_BUILT", fsc_cuda_built()))) {
        Py_CLEAR(module);
    }
    return module;
}
