// The part of the CUDA runtime that the library calls. All work is done before a call returns.
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>

#include "backends/cuda/driver.h"
#include "threads.h"

struct CUstream_st {
};

struct CUevent_st {
    std::chrono::steady_clock::time_point time;
};

namespace
{

struct Allocation {
    size_t size;
    cudaMemoryType type;
    int device;
};

std::mutex launch_lock;
std::mutex memory_lock;
std::map<char *, Allocation> allocations;
std::atomic<bool> lost;
// As in CUDA, a thread has a context only once it has used a device. A device's is its entry here.
std::atomic<bool> contexts[16];
thread_local std::atomic<bool> *current_context;
thread_local int chosen_device;

// The device that a call works on, which it starts if need be.
int current_device()
{
    current_context = current_context != nullptr ? current_context : &contexts[chosen_device];
    const int device = static_cast<int>(current_context - contexts);
    const char *log = std::getenv("FILTERSCOPE_EMULATED_STARTS");
    if (!current_context->exchange(true) && log != nullptr) {
        FILE *file = std::fopen(log, "a");
        std::fprintf(file, "%d\n", device);
        std::fclose(file);
    }
    return device;
}

size_t setting(const char *name, size_t otherwise)
{
    const char *text = std::getenv(name);
    return text != nullptr ? std::strtoull(text, nullptr, 10) : otherwise;
}

int device_count()
{
    return static_cast<int>(setting("FILTERSCOPE_EMULATED_DEVICES", 1));
}

size_t total_bytes()
{
    return setting("FILTERSCOPE_EMULATED_MEMORY", size_t{4} << 30);
}

size_t free_bytes()
{
    size_t used = 0;
    for (const auto &[start, allocation] : allocations) {
        if (allocation.type == cudaMemoryTypeDevice && allocation.device == current_device()) {
            used += allocation.size;
        }
    }
    return total_bytes() > used ? total_bytes() - used : 0;
}

cudaError_t lasting_error()
{
    const char *sign = std::getenv("FILTERSCOPE_EMULATED_LOSS");
    if (sign != nullptr && access(sign, F_OK) == 0) {
        lost = true;
    }
    return lost ? cudaErrorLaunchFailure : cudaSuccess;
}

// What a call that needs a device returns.
cudaError_t health()
{
    current_device();
    return lasting_error();
}

size_t round_up(size_t size, size_t multiple)
{
    return (size + multiple - 1) / multiple * multiple;
}

// The bytes end just before a page that cannot be touched, and start as garbage.
cudaError_t allocate(void **bytes, size_t size, cudaMemoryType type)
{
    const std::lock_guard<std::mutex> guard(memory_lock);
    if (health() != cudaSuccess) {
        return health();
    }
    if (type == cudaMemoryTypeDevice && size > free_bytes()) {
        return cudaErrorMemoryAllocation;
    }
    const size_t page = getpagesize();
    const size_t pages = round_up(size, page);
    void *map = mmap(nullptr, pages + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (map == MAP_FAILED) {
        return cudaErrorMemoryAllocation;
    }
    char *usable = static_cast<char *>(map) + page;
    mprotect(usable, pages, PROT_READ | PROT_WRITE);
    std::memset(usable, 0xA5, pages);
    char *start = usable + pages - round_up(size, 16);
    allocations[start] = {size, type, current_device()};
    *bytes = start;
    return cudaSuccess;
}

cudaError_t release(void *bytes)
{
    current_device();
    const std::lock_guard<std::mutex> guard(memory_lock);
    const auto found = allocations.find(static_cast<char *>(bytes));
    if (found == allocations.end()) {
        return bytes != nullptr ? cudaErrorInvalidValue : cudaSuccess;
    }
    const size_t page = getpagesize();
    const size_t pages = round_up(found->second.size, page);
    munmap(found->first + round_up(found->second.size, 16) - pages - page, pages + 2 * page);
    allocations.erase(found);
    return cudaSuccess;
}

} // namespace

cudaError_t emulator::launch(dim3 grid, dim3 block, int shared_bytes,
                             const std::function<void()> &kernel)
{
    const unsigned threads = block.x * block.y;
    if (shared_bytes > SHARED_BYTES || grid.x == 0 || grid.y == 0 || grid.y > 65535 ||
        grid.z == 0 || grid.z > 65535 || threads > 1024 || threads % WARP_LANES != 0) {
        return cudaErrorInvalidConfiguration;
    }
    const std::lock_guard<std::mutex> guard(launch_lock);
    if (health() == cudaSuccess) {
        run_grid(grid, block, kernel);
    }
    return health();
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,readability-named-parameter)
cudaError_t cudaGetLastError()
{
    return lasting_error();
}

const char *cudaGetErrorString(cudaError_t error)
{
    return error == cudaErrorMemoryAllocation ? "out of memory"
           : error == cudaErrorLaunchFailure  ? "unspecified launch failure"
                                              : "unknown error";
}

cudaError_t cudaDriverGetVersion(int *version)
{
    *version = CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count)
{
    const char *sign = std::getenv("FILTERSCOPE_EMULATED_READY");
    while (sign != nullptr && access(sign, F_OK) != 0) {
        usleep(10000);
    }
    *count = device_count();
    return *count > 0 ? cudaSuccess : cudaErrorNoDevice;
}

cudaError_t cudaGetDevice(int *device)
{
    *device =
        current_context != nullptr ? static_cast<int>(current_context - contexts) : chosen_device;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device)
{
    if (device < 0 || device >= device_count()) {
        return cudaErrorInvalidDevice;
    }
    chosen_device = device;
    current_context = &contexts[device];
    current_device();
    return cudaSuccess;
}

cudaError_t cudaDeviceEnablePeerAccess(int, unsigned)
{
    return cudaErrorPeerAccessUnsupported;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int)
{
    *properties = {"CUDA emulator"};
    properties->major = 7;
    properties->minor = 5;
    properties->multiProcessorCount = 3;
    return lasting_error();
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total)
{
    const std::lock_guard<std::mutex> guard(memory_lock);
    *available = free_bytes();
    *total = total_bytes();
    return health();
}

cudaError_t cudaMalloc(void **bytes, size_t size)
{
    return allocate(bytes, size, cudaMemoryTypeDevice);
}

cudaError_t cudaHostAlloc(void **bytes, size_t size, unsigned)
{
    return allocate(bytes, size, cudaMemoryTypeHost);
}

cudaError_t cudaFree(void *bytes)
{
    return release(bytes);
}

cudaError_t cudaFreeHost(void *bytes)
{
    return release(bytes);
}

cudaError_t cudaHostRegister(void *, size_t, unsigned)
{
    return health();
}

cudaError_t cudaHostUnregister(void *)
{
    return health();
}

void *fsc_driver_context()
{
    return current_context;
}

void fsc_driver_set_context(void *context)
{
    current_context = static_cast<std::atomic<bool> *>(context);
}

cudaError_t fsc_driver_find_memory(const void *pointer, cudaPointerAttributes *attributes)
{
    const std::lock_guard<std::mutex> guard(memory_lock);
    char *address = static_cast<char *>(const_cast<void *>(pointer));
    *attributes = {};
    auto found = allocations.upper_bound(address);
    if (found != allocations.begin()) {
        --found;
        if (address < found->first + found->second.size) {
            attributes->type = found->second.type;
            attributes->device = found->second.device;
        }
    }
    return cudaSuccess;
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_stride, const void *from, size_t from_stride,
                              size_t width, size_t height, cudaMemcpyKind, cudaStream_t)
{
    for (size_t row = 0; row < height && !lost; row++) {
        std::memcpy(static_cast<char *>(to) + row * to_stride,
                    static_cast<const char *>(from) + row * from_stride, width);
    }
    return health();
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    return cudaMemcpy2DAsync(to, size, from, size, size, 1, kind, stream);
}

cudaError_t cudaMemsetAsync(void *bytes, int value, size_t size, cudaStream_t)
{
    std::memset(bytes, value, size);
    return health();
}

cudaError_t cudaMemset2DAsync(void *bytes, size_t stride, int value, size_t width, size_t height,
                              cudaStream_t)
{
    for (size_t row = 0; row < height; row++) {
        std::memset(static_cast<char *>(bytes) + row * stride, value, width);
    }
    return health();
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned)
{
    *stream = new CUstream_st;
    return cudaSuccess;
}

cudaError_t cudaStreamCreate(cudaStream_t *stream)
{
    return cudaStreamCreateWithFlags(stream, 0);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    current_device();
    delete stream;
    return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize()
{
    return health();
}

cudaError_t cudaStreamSynchronize(cudaStream_t)
{
    return health();
}

cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned)
{
    return health();
}

cudaError_t cudaLaunchHostFunc(cudaStream_t, cudaHostFn_t function, void *data)
{
    function(data);
    return health();
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned)
{
    *event = new CUevent_st;
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event)
{
    return cudaEventCreateWithFlags(event, 0);
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    current_device();
    delete event;
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t)
{
    event->time = std::chrono::steady_clock::now();
    return health();
}

cudaError_t cudaEventSynchronize(cudaEvent_t)
{
    return health();
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t first, cudaEvent_t last)
{
    *milliseconds = std::chrono::duration<float, std::milli>(last->time - first->time).count();
    return health();
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name,readability-named-parameter)
