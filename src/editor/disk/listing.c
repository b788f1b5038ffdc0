#include "editor/disk/listing.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"

static void release_entry(carom_file_entry *entry) {
    free(entry->title);
    free(entry->path);
}

void carom_listing_release(carom_listing *listing) {
    for (size_t i = 0; i < listing->entries.count; i++) {
        release_entry(&listing->entries.items[i]);
    }
    carom_free(&listing->heap, &listing->entries);
    *listing = (carom_listing){0};
}

bool carom_listing_add(carom_listing *listing, const char *title, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !(S_ISDIR(status.st_mode) || S_ISREG(status.st_mode))) return true;
    carom_file_entry entry = {strdup(title), strdup(path), S_ISDIR(status.st_mode), (uint64_t)status.st_size,
                              status.st_mtime};
    if (entry.title && entry.path && carom_add_item(&listing->heap, &listing->entries, entry)) return true;
    release_entry(&entry);
    return false;
}

bool carom_listing_replace(carom_listing *listing, carom_listing *fresh, bool filled, carom_error *error) {
    carom_listing_release(filled ? listing : fresh);
    if (!filled) return carom_fail_memory(error, "listing files");
    *listing = *fresh;
    return true;
}

/* Ignores case, and puts "bridge 2" before "bridge 10". */
static int compare_naturally(const char *a, const char *b) {
    for (; *a && *b; a++, b++) {
        const size_t digits_a = strspn(a, "0123456789");
        const size_t digits_b = strspn(b, "0123456789");
        if (digits_a > 0 && digits_b > 0 && digits_a != digits_b) return digits_a < digits_b ? -1 : 1;
        if (tolower((unsigned char)*a) != tolower((unsigned char)*b)) break;
    }
    return tolower((unsigned char)*a) - tolower((unsigned char)*b);
}

static int rank_of(const carom_file_entry *entry) {
    if (!entry->folder) return 2;
    return strcmp(entry->title, "..") == 0 ? 0 : 1;
}

static int compare_entries(const void *first, const void *second) {
    const carom_file_entry *a = first;
    const carom_file_entry *b = second;
    if (rank_of(a) != rank_of(b)) return rank_of(a) - rank_of(b);
    const int order = compare_naturally(a->title, b->title);
    return order != 0 ? order : strcmp(a->title, b->title);
}

static void keep_only(carom_listing *listing, bool folders, const char *const *extensions) {
    size_t kept = 0;
    for (size_t i = 0; i < listing->entries.count; i++) {
        carom_file_entry *entry = &listing->entries.items[i];
        bool wanted = entry->folder ? folders : !extensions;
        for (size_t j = 0; !entry->folder && extensions && extensions[j]; j++) {
            wanted = wanted || carom_has_extension(entry->path, extensions[j]);
        }
        if (wanted) {
            listing->entries.items[kept++] = *entry;
        } else {
            release_entry(entry);
        }
    }
    listing->entries.count = kept;
}

static bool add_contents(carom_listing *listing, DIR *folder) {
    const bool root = strcmp(listing->folder.text, "/") == 0;
    for (const struct dirent *item = readdir(folder); item; item = readdir(folder)) {
        if (item->d_name[0] == '.' && (root || strcmp(item->d_name, "..") != 0)) continue;
        carom_path path;
        const int length =
            snprintf(path.text, sizeof path.text, "%s/%s", root ? "" : listing->folder.text, item->d_name);
        if ((size_t)length < sizeof path.text && !carom_listing_add(listing, item->d_name, path.text)) return false;
    }
    return true;
}

bool carom_list_folder(carom_listing *listing, const char *folder, const char *const *extensions, carom_error *error) {
    carom_listing fresh = {0};
    DIR *stream = realpath(folder, fresh.folder.text) ? opendir(fresh.folder.text) : NULL;
    if (!stream) return carom_fail(error, CAROM_ERROR_SYSTEM, "%s: cannot list it: %s", folder, strerror(errno));
    const bool filled = add_contents(&fresh, stream);
    closedir(stream);
    keep_only(&fresh, true, extensions);
    if (fresh.entries.count > 0)
        qsort(fresh.entries.items, fresh.entries.count, sizeof(carom_file_entry), compare_entries);
    return carom_listing_replace(listing, &fresh, filled, error);
}

static void make_title(char *name) {
    *strrchr(name, '.') = '\0';
    if (name[0] >= 'a' && name[0] <= 'z') name[0] = (char)(name[0] - 'a' + 'A');
    for (char *dash = strpbrk(name, "-_"); dash; dash = strpbrk(dash, "-_")) {
        *dash = ' ';
    }
}

bool carom_list_examples(carom_listing *listing, const char *folder, carom_error *error) {
    if (!carom_list_folder(listing, folder, (const char *const[]){".json", NULL}, error)) return false;
    keep_only(listing, false, NULL);
    for (size_t i = 0; i < listing->entries.count; i++) {
        make_title(listing->entries.items[i].title);
    }
    return true;
}
