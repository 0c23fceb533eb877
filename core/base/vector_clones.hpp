#pragma once

/// Compiles a function's plain loops once for each width of vector, and picks the best when the program
/// loads. The function must not throw. Sanitizers are not yet set up at that time.
#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__) && \
    !defined(__SANITIZE_ADDRESS__)
#define TENON_VECTOR_CLONES                                 \
  [[gnu::flatten, gnu::optimize("vect-cost-model=dynamic"), \
    gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define TENON_VECTOR_CLONES
#endif
