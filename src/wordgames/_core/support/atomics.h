/* Ordered atomic accesses, with which one thread hands data to others without a lock. */
#ifndef WORDGAMES_ATOMICS_H
#define WORDGAMES_ATOMICS_H

#include <stdint.h>

#if defined(_MSC_VER)

#include <intrin.h>
#if defined(_M_X64) && !defined(_M_ARM64EC)
#define wg_fence() _ReadWriteBarrier() /* The processor keeps the order, if the compiler does. */
#else
#define wg_fence() __dmb(_ARM64_BARRIER_ISH)
#endif
static inline uint32_t wg_load_acquire(const uint32_t* address) {
    uint32_t value = *(const volatile uint32_t*)address;
    wg_fence();
    return value;
}
static inline void wg_store_release(uint32_t* address, uint32_t value) {
    wg_fence();
    *(volatile uint32_t*)address = value;
}
static inline void* wg_load_pointer(void** address) {
    void* pointer = *(void* volatile*)address;
    wg_fence();
    return pointer;
}
static inline int wg_set_if_null(void** address, void* pointer) {
    return _InterlockedCompareExchangePointer(address, pointer, NULL) == NULL;
}
#define wg_increment(address) ((uint64_t)_InterlockedIncrement64((volatile __int64*)(address)))

#else

#define wg_load_acquire(address) __atomic_load_n(address, __ATOMIC_ACQUIRE)
#define wg_store_release(address, value) __atomic_store_n(address, value, __ATOMIC_RELEASE)
#define wg_load_pointer(address) __atomic_load_n(address, __ATOMIC_ACQUIRE)
#define wg_increment(address) __atomic_add_fetch(address, 1, __ATOMIC_RELAXED)
static inline int wg_set_if_null(void** address, void* pointer) {
    void* null = NULL;
    return __atomic_compare_exchange_n(address, &null, pointer, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}

#endif
#endif
