#include "tools/support/identity.hpp"

#include <windows.h>

#include <utility>

namespace smelt::support {
namespace {

namespace fs = std::filesystem;

FileIdentity identify_open(HANDLE handle, std::string name) {
  BY_HANDLE_FILE_INFORMATION file{};
  if (GetFileType(handle) != FILE_TYPE_DISK || GetFileInformationByHandle(handle, &file) == 0 ||
      (file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) {
    return {.is_replaceable = false, .name = std::move(name)};
  }
  return {.device = file.dwVolumeSerialNumber,
          .inode = std::uint64_t{file.nFileIndexHigh} << 32 | file.nFileIndexLow};
}

/// Through any links. The handle can read and write nothing, so no other program's is in its way.
HANDLE open_to_inspect(const fs::path& path) {
  return CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                     nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
}

/// Replaces the part of the path that exists with its true name, without links or short names.
fs::path with_true_folders(const fs::path& absolute) {
  const HANDLE handle = open_to_inspect(absolute);
  if (handle == INVALID_HANDLE_VALUE) {
    if (!absolute.has_relative_path()) return absolute;
    return with_true_folders(absolute.parent_path()) / absolute.filename();
  }
  std::wstring name(GetFinalPathNameByHandleW(handle, nullptr, 0, 0), L'\0');
  name.resize(GetFinalPathNameByHandleW(handle, name.data(), static_cast<DWORD>(name.size()), 0));
  CloseHandle(handle);
  return name.empty() ? absolute : fs::path(name);
}

}  // namespace

FileIdentity identify(const fs::path& path) {
  if (const HANDLE handle = open_to_inspect(path); handle != INVALID_HANDLE_VALUE) {
    FileIdentity identity = identify_open(handle, path.lexically_normal().string());
    CloseHandle(handle);
    return identity;
  }
  // Names that differ only in case are one file.
  std::wstring name = with_true_folders(fs::absolute(path)).native();
  CharUpperW(name.data());
  return {.name = fs::path(name).string()};
}

FileIdentity identify_standard_input() {
  return identify_open(GetStdHandle(STD_INPUT_HANDLE), "<stdin>");
}

FileIdentity identify_standard_output() {
  return identify_open(GetStdHandle(STD_OUTPUT_HANDLE), "<stdout>");
}

}  // namespace smelt::support
