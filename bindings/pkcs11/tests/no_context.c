/* A module that knows no context, made from the one that $REAL_MODULE names. Given a mechanism with
 * a parameter, it refuses it if $REFUSE is set, and otherwise signs as if there were none. */

#include <dlfcn.h>
#include <p11-kit/pkcs11.h>
#include <stdlib.h>

static CK_FUNCTION_LIST *real, ours;

static CK_RV sign_init(CK_SESSION_HANDLE session, CK_MECHANISM *given, CK_OBJECT_HANDLE key) {
  CK_MECHANISM bare = {given->mechanism, NULL, 0};
  if (given->ulParameterLen && getenv("REFUSE"))
    return CKR_MECHANISM_PARAM_INVALID;
  return real->C_SignInit(session, &bare, key);
}

CK_RV C_GetFunctionList(CK_FUNCTION_LIST **list) {
  void *library = dlopen(getenv("REAL_MODULE"), RTLD_NOW);
  CK_C_GetFunctionList get_functions;
  *(void **)&get_functions = library ? dlsym(library, "C_GetFunctionList") : NULL;
  if (!get_functions || get_functions(&real) != CKR_OK)
    return CKR_GENERAL_ERROR;
  ours = *real;
  ours.C_SignInit = sign_init;
  *list = &ours;
  return CKR_OK;
}
