#include "editor/disk/refuge.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/error.h"
#include "model/file.h"

static const char extension[] = ".json";

static bool fail_at(const char *path, const char *problem, carom_error *error) {
    return carom_fail(error, CAROM_ERROR_SYSTEM, "%s: %s: %s", path, problem, strerror(errno));
}

static carom_path lock_path(const carom_refuge *refuge) {
    carom_path path = refuge->work;
    path.text[strlen(path.text) - strlen(extension)] = '\0';
    return path;
}

static bool make_refuge(carom_refuge *refuge, carom_error *error) {
    const char *const pattern = "autosave/XXXXXX.json";
    if (!carom_state_path(pattern, &refuge->work, error)) return false;
    carom_path path = lock_path(refuge);
    refuge->lock = mkstemp(path.text);
    if (refuge->lock < 0) return fail_at(path.text, "cannot make a file for autosaving", error);
    memcpy(refuge->work.text, path.text, strlen(path.text));
    refuge->held = true;

    /* flock's lock belongs to the open file, where fcntl's would be shared by all the editors in one process. */
    if (flock(refuge->lock, LOCK_EX | LOCK_NB) == 0) return true;
    fail_at(path.text, "cannot lock it", error);
    carom_refuge_remove(refuge);
    return false;
}

bool carom_refuge_hold(carom_refuge *refuge, const char *original, carom_error *error) {
    if (!refuge->held && !make_refuge(refuge, error)) return false;
    const size_t size = strlen(original) + 1;
    return pwrite(refuge->lock, original, size, 0) == (ssize_t)size ||
           fail_at(refuge->work.text, "cannot write", error);
}

bool carom_refuge_claim(carom_refuge *refuge, const char *work, carom_path *original, carom_error *error) {
    if (!carom_has_extension(work, extension) || strlen(work) >= sizeof refuge->work.text) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s is not autosaved work", work);
    }
    snprintf(refuge->work.text, sizeof refuge->work.text, "%s", work);
    refuge->lock = open(lock_path(refuge).text, O_RDWR | O_CLOEXEC);
    if (refuge->lock < 0) return fail_at(work, "cannot find the autosaved work", error);
    refuge->held = true;
    if (flock(refuge->lock, LOCK_EX | LOCK_NB) != 0) {
        carom_refuge_leave(refuge);
        return carom_fail(error, CAROM_ERROR_SYSTEM, "%s is in use by another copy of carom", work);
    }
    const ssize_t length = read(refuge->lock, original->text, sizeof original->text - 1);
    original->text[length > 0 ? length : 0] = '\0';
    return true;
}

void carom_refuge_leave(carom_refuge *refuge) {
    if (refuge->held) close(refuge->lock);
    refuge->held = false;
}

void carom_refuge_remove(carom_refuge *refuge) {
    if (!refuge->held) return;
    unlink(refuge->work.text);
    unlink(lock_path(refuge).text);
    carom_refuge_leave(refuge);
}

static bool add_if_abandoned(carom_listing *listing, const carom_file_entry *entry) {
    carom_refuge refuge = {0};
    carom_path original;
    if (entry->folder || !carom_refuge_claim(&refuge, entry->path, &original, NULL)) return true;
    carom_refuge_leave(&refuge);
    return carom_listing_add(listing, original.text[0] ? carom_base_name(original.text) : "Untitled", entry->path);
}

static int compare_ages(const void *first, const void *second) {
    const carom_file_entry *a = first;
    const carom_file_entry *b = second;
    return (a->modified < b->modified) - (a->modified > b->modified);
}

bool carom_list_abandoned(carom_listing *listing, carom_error *error) {
    carom_path folder;
    carom_listing all = {0};
    if (!carom_state_path("autosave/", &folder, error)) return false;
    if (!carom_list_folder(&all, folder.text, (const char *const[]){extension, NULL}, error)) return false;

    carom_listing fresh = {.folder = all.folder};
    bool filled = true;
    for (size_t i = 0; filled && i < all.entries.count; i++) {
        filled = add_if_abandoned(&fresh, &all.entries.items[i]);
    }
    carom_listing_release(&all);
    if (fresh.entries.count > 0)
        qsort(fresh.entries.items, fresh.entries.count, sizeof(carom_file_entry), compare_ages);
    return carom_listing_replace(listing, &fresh, filled, error);
}

bool carom_discard_abandoned(const char *work, carom_error *error) {
    carom_refuge refuge = {0};
    carom_path original;
    if (!carom_refuge_claim(&refuge, work, &original, error)) return false;
    carom_refuge_remove(&refuge);
    return true;
}
