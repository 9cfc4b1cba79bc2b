# What the zip for Windows holds.
install(TARGETS understudy DESTINATION .)
install(FILES README.md CHANGELOG.md DESTINATION .)
install(DIRECTORY docs examples DESTINATION . REGEX "/(__pycache__|classes|bots|assignments|cluster)$" EXCLUDE)
install(FILES LICENSE DESTINATION licences RENAME understudy.txt)
install(DIRECTORY ${windows_prefix}/licences DESTINATION .)
