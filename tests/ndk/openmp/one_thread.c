// A double of the NDKs' libomp. Every parallel region runs on the thread that meets it.
#include <stdarg.h>

#include "omp.h"

int omp_get_max_threads(void) { return 1; }
int omp_get_num_threads(void) { return 1; }
int omp_get_thread_num(void) { return 0; }
int omp_get_dynamic(void) { return 0; }
void omp_set_num_threads(int count) {}
void omp_set_dynamic(int on) {}
int kmp_get_blocktime(void) { return 0; }
void kmp_set_blocktime(int milliseconds) {}

int __kmpc_global_thread_num(void) { return 0; }
void __kmpc_push_num_threads(void) {}
// These narrow a loop's bounds to one thread's share, which here is all of it.
void __kmpc_for_static_init_4(void) {}
void __kmpc_for_static_init_4u(void) {}
void __kmpc_for_static_init_8(void) {}
void __kmpc_for_static_init_8u(void) {}
void __kmpc_for_static_fini(void) {}

#define EIGHT(a) (a)[0], (a)[1], (a)[2], (a)[3], (a)[4], (a)[5], (a)[6], (a)[7]

// The region takes `count` pointers. On AArch64 it does no harm to pass more.
void __kmpc_fork_call(void* place, int count, void (*region)(int*, int*, ...), ...) {
  void* shared[32] = {0};
  if (count > 32) __builtin_trap();
  va_list list;
  va_start(list, region);
  for (int i = 0; i < count; ++i) shared[i] = va_arg(list, void*);
  va_end(list);
  int thread = 0;
  region(&thread, &thread, EIGHT(shared), EIGHT(shared + 8), EIGHT(shared + 16),
         EIGHT(shared + 24));
}
