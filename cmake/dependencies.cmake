# Every dependency is the system's own.

pkg_check_modules(ENET REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)
find_package(Threads REQUIRED)
if(ZENO_BUILD_SERVER)
  pkg_check_modules(LIBUV REQUIRED IMPORTED_TARGET libuv)
  pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd)
endif()
if(ZENO_BUILD_WEBRTC)
  pkg_check_modules(OPENSSL REQUIRED IMPORTED_TARGET openssl>=3)
  pkg_check_modules(USRSCTP REQUIRED IMPORTED_TARGET usrsctp)
endif()
