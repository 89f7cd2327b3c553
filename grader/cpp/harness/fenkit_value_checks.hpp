// Comes before a source in which some variable starts without a value: see build/instrument.hpp.
// It is both C and C++.
#ifdef __cplusplus
extern "C" {
#endif
void* fenkitWatch(const void* guard, const volatile void* variable, unsigned long size,
                  int isRecord, const char* name, int line);
void fenkitForget(const void* guard);
void fenkitCheckField(const volatile void* field, unsigned long size, const char* name);
#ifdef __cplusplus
}

// In fewer than four bytes, any pattern could be a true value, except in a bool.
template <typename Field>
void fenkitCheckIfScalar(const Field& field, const char* name) {
  if (!__is_class(Field) && !__is_union(Field) && (sizeof field >= 4 || __is_same(Field, bool))) {
    fenkitCheckField(&field, sizeof field, name);
  }
}
#define FENKIT_FIELD(field) (fenkitCheckIfScalar(field, #field), field)
#define FENKIT_IS_PLAIN(variable) __is_trivial(__typeof__(variable))
#else
#define FENKIT_FIELD(field) \
  (*(sizeof field >= 4 ? fenkitCheckField(&field, sizeof field, #field) : (void)0, &field))
#define FENKIT_IS_PLAIN(variable) 1
#endif

// g++ copies a struct as a whole, but clang in parts, some of which may rightly have no value.
#define FENKIT_IS_RECORD(item) (__builtin_classify_type(item) >= 12)
#ifdef __clang__
#define FENKIT_CAN_WATCH(item) (FENKIT_IS_PLAIN(item) && !FENKIT_IS_RECORD(item))
#else
#define FENKIT_CAN_WATCH(item) FENKIT_IS_PLAIN(item)
#endif

// One more declarator, which watches the variable before it for as long as that lives. `item` is
// the variable, or the first item if it is an array.
#define FENKIT_WATCH(variable, item)                                                        \
  *fenkitGuard_##variable __attribute__((cleanup(fenkitForget))) =                          \
      (__typeof__(fenkitGuard_##variable))fenkitWatch(                                      \
          &fenkitGuard_##variable, &variable, FENKIT_CAN_WATCH(item) ? sizeof variable : 0, \
          FENKIT_IS_RECORD(variable), #variable, __LINE__)

// AddressSanitizer's checks of this source now pass through the harness.
#define FENKIT_REDIRECT(size)                           \
  __asm__(".set __asan_load" #size ", fenkitLoad" #size \
          "\n"                                          \
          ".set __asan_store" #size ", fenkitStore" #size);
FENKIT_REDIRECT(1)
FENKIT_REDIRECT(2)
FENKIT_REDIRECT(4)
FENKIT_REDIRECT(8)
FENKIT_REDIRECT(16)
