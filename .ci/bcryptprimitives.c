// Rust's standard library takes random bytes from this DLL, which Wine 8 lacks.
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *buffer, SIZE_T length) {
    return length == (ULONG)length && RtlGenRandom(buffer, (ULONG)length);
}
