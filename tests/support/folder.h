#ifndef FOLDER_H
#define FOLDER_H

/* The path of an empty folder, which is removed with its contents when the program ends. */
const char *test_folder(void);

#endif
