/* Zeno reads and writes text in the C locale, whatever the program around it has set. Every function through which a
 * library is entered and that may format or parse, and every thread's function, begins with ZENO_USE_C_LOCALE. A call
 * back into the program is preceded by ZENO_USE_HOST_LOCALE. Each holds for its thread, to the end of its block. */
#ifndef ZENO_BASE_LOCALE_SCOPE_H
#define ZENO_BASE_LOCALE_SCOPE_H

typedef struct zeno_locale_scope {
    void *outer; /* each a locale_t */
    void *outer_host;
    void *created;
} zeno_locale_scope;

zeno_locale_scope zeno_locale_enter_c(void);
zeno_locale_scope zeno_locale_enter_host(void);
void zeno_locale_leave(const zeno_locale_scope *scope);

#define ZENO_LOCALE_SCOPE __attribute__((cleanup(zeno_locale_leave), unused)) const zeno_locale_scope
#define ZENO_USE_C_LOCALE ZENO_LOCALE_SCOPE c_locale_scope = zeno_locale_enter_c()
#define ZENO_USE_HOST_LOCALE ZENO_LOCALE_SCOPE host_locale_scope = zeno_locale_enter_host()

#endif
