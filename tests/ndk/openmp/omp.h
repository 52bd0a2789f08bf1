// Stands in for the NDKs' header, with what ncnn calls.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif
int omp_get_max_threads(void);
int omp_get_num_threads(void);
int omp_get_thread_num(void);
int omp_get_dynamic(void);
void omp_set_num_threads(int count);
void omp_set_dynamic(int on);
int kmp_get_blocktime(void);
void kmp_set_blocktime(int milliseconds);
#ifdef __cplusplus
}
#endif
