// Code that is compiled at run time. The real NVRTC judges it and gives the messages. The same text
// is then compiled as C++, and that shared library takes the place of the machine code.
#include <dlfcn.h>

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "backends/cuda/driver.h"
#include "backends/cuda/nvrtc.h"
#include "threads.h"

#include "module_host.h"

// The linker's --wrap sends the library's calls to the second, and gives the first its old meaning.
extern "C" decltype(fsc_nvrtc_compile) __real_fsc_nvrtc_compile, __wrap_fsc_nvrtc_compile;

namespace
{

const EmulatorHost host = {
    &threadIdx,      &blockIdx,      &blockDim, &gridDim, emulator::wait_for_block,
    emulator::sleep, emulator::clock};

class TemporaryFolder
{
  public:
    TemporaryFolder() : path(std::filesystem::temp_directory_path() / "emulator-XXXXXX")
    {
        if (mkdtemp(path.data()) == nullptr) {
            std::abort();
        }
    }
    ~TemporaryFolder()
    {
        std::filesystem::remove_all(path);
    }
    std::string file(const char *name) const
    {
        return path + "/" + name;
    }

  private:
    std::string path;
};

std::string shell_word(const std::string &text)
{
    std::string word = " '";
    for (const char letter : text) {
        word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return word + "'";
}

std::string read_file(const std::string &path)
{
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

} // namespace

fsc_status __wrap_fsc_nvrtc_compile(const char *source, int architecture,
                                    const char *const *options, fsc_text *binary, fsc_text *log,
                                    fsc_error *error)
{
    const fsc_status status =
        __real_fsc_nvrtc_compile(source, architecture, options, binary, log, error);
    if (status != FSC_OK) {
        return status;
    }
    const TemporaryFolder folder;
    std::ofstream(folder.file("module.cpp")) << source << "\nEMULATED_MODULE(fsc_entry)\n";
    std::string command = "c++ -std=c++17 -w -fpermissive -Wno-narrowing -ffp-contract=off -pipe "
                          "-fno-exceptions -fno-threadsafe-statics -fvisibility=hidden -fPIC "
                          "-shared -nodefaultlibs -include" +
                          shell_word(EMULATOR_FOLDER "/module_prelude.h");
    for (; *options != nullptr; options++) {
        command += std::strncmp(*options, "-D", 2) == 0 ? shell_word(*options) : "";
    }
    command += shell_word(folder.file("module.cpp")) + " -lm -lc -o" +
               shell_word(folder.file("module.so")) + " 2>" + shell_word(folder.file("log"));
    if (std::system(command.c_str()) != 0) { // NOLINT(cert-env33-c)
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED, "the emulator cannot compile this: %s",
                        read_file(folder.file("log")).c_str());
    }
    const std::string bytes = read_file(folder.file("module.so"));
    std::free(binary->bytes);
    *binary = {static_cast<char *>(std::malloc(bytes.size() + 1)), bytes.size()};
    std::memcpy(binary->bytes, bytes.c_str(), bytes.size() + 1);
    return FSC_OK;
}

cudaError_t fsc_driver_load(const void *binary, size_t size, const char *, fsc_module *module)
{
    const TemporaryFolder folder;
    std::ofstream(folder.file("module.so"), std::ios::binary)
        .write(static_cast<const char *>(binary), static_cast<std::streamsize>(size));
    void *library = dlopen(folder.file("module.so").c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) {
        return cudaErrorInvalidKernelImage;
    }
    auto *found = static_cast<EmulatedModule *>(dlsym(library, "emulated_module"));
    *found->host = &host;
    *module = {library, found, static_cast<int>(found->shared_end - found->shared_start)};
    return cudaSuccess;
}

void fsc_driver_unload(const fsc_module *module)
{
    dlclose(module->handle);
}

cudaError_t fsc_driver_launch(const fsc_module *module, const fsc_launch_shape *shape, void *,
                              void *argument)
{
    const auto *code = static_cast<const EmulatedModule *>(module->kernel);
    static unsigned char garbage;
    return emulator::launch(dim3(shape->grid[0], shape->grid[1], shape->grid[2]),
                            dim3(shape->block[0], shape->block[1]),
                            static_cast<int>(shape->shared_bytes), [&] {
                                if (threadIdx.x == 0 && threadIdx.y == 0) {
                                    garbage += 101;
                                    std::memset(code->shared_start, garbage, module->shared_bytes);
                                }
                                code->run_thread(argument);
                            });
}
