# CPack runs this on the files that it is about to pack, to put them the way that Debian wants them.
set(share ${CPACK_TEMPORARY_DIRECTORY}/program${CPACK_PACKAGING_INSTALL_PREFIX}/share)
if(EXISTS ${share}/man/man1/carom.1)
  execute_process(COMMAND gzip -9n ${share}/man/man1/carom.1 COMMAND_ERROR_IS_FATAL ANY)
endif()
if(EXISTS ${share}/zsh/site-functions)
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
endif()
