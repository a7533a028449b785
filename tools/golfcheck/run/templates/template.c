/* The template for C. It knows nothing of types: worker/c_calls.py lays out each argument's bytes,
 * and reads a result through `peek`. See worker/tokens.py for what it reads and writes. */
#define _GNU_SOURCE
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_ARGUMENTS = 64, PAGE_BYTES = 4096, BUFFER_BYTES = 1 << 20 };

/* These are compiled with the answer. The result takes the place of the first argument. */
void golfcheck_call(long *integers, double *reals);
extern const int golfcheck_frees;

static FILE *requests, *replies;
static void **blocks;
static size_t block_count;

/* Memory that lasts until the next call. It is the heap's, since an answer may `realloc` it. */
static void *new_block(size_t size) {
    blocks = realloc(blocks, (block_count + 1) * sizeof *blocks);
    return blocks[block_count++] = calloc(size, 1);
}

static int hex_digit(char digit) {
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

/* An argument: a number, or the address of bytes, of a table of addresses, or of a buffer. */
static long parse(char **cursor, double *real) {
    char *token = strsep(cursor, " \n");
    char *body = token + 1;
    size_t place, count;
    if (*token == 'f') {
        *real = strtod(body, NULL);
        return 0;
    }
    if (*token == 'y') {
        char *bytes;
        count = strlen(body) / 2;
        bytes = new_block(4 * count + PAGE_BYTES); /* with room for a text to grow in place */
        for (place = 0; place < count; place++)
            bytes[place] = 16 * hex_digit(body[2 * place]) + hex_digit(body[2 * place + 1]);
        return (long)bytes;
    }
    if (*token == 'l') {
        long *table;
        count = atol(body);
        table = new_block((count + 1) * sizeof *table);
        for (place = 0; place < count; place++)
            table[place] = parse(cursor, real);
        return (long)table;
    }
    if (*token == 'm')
        return (long)memset(new_block(BUFFER_BYTES), atoi(body), BUFFER_BYTES);
    return atol(body);
}

/* Replies with the result as an integer and as a float, and then with each argument as it went. */
static void call(char *cursor) {
    long integers[MOST_ARGUMENTS] = {0}, given[MOST_ARGUMENTS];
    double reals[MOST_ARGUMENTS] = {0};
    int place, count = atoi(strsep(&cursor, " \n") + 1);
    for (; block_count; block_count--)
        if (!golfcheck_frees)
            free(blocks[block_count - 1]);
    for (place = 0; place < count; place++)
        given[place] = integers[place] = parse(&cursor, &reals[place]);
    golfcheck_call(integers, reals);
    fflush(stdout);
    fprintf(replies, "l%d i%ld f%.17g", count + 2, integers[0], reals[0]);
    for (place = 0; place < count; place++)
        fprintf(replies, " i%ld", given[place]);
}

/* Replies with the bytes at an address. They go through a pipe, which refuses a bad one. */
static void peek(char *cursor, const int probe[2]) {
    unsigned char bytes[PAGE_BYTES];
    long address, size, place;
    sscanf(cursor, "l2 i%ld i%ld", &address, &size);
    size = write(probe[1], (void *)address, size) > 0 ? read(probe[0], bytes, sizeof bytes) : 0;
    putc('y', replies);
    for (place = 0; place < size; place++) {
        putc("0123456789abcdef"[bytes[place] / 16], replies);
        putc("0123456789abcdef"[bytes[place] % 16], replies);
    }
}

int main(void) {
    char *line = NULL;
    size_t room = 0;
    int probe[2];
    requests = fdopen(3, "r");
    replies = fdopen(4, "w");
    pipe(probe);
    /* Golfers keep addresses in an int, so the heap must stay low, where the program is. */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, 4 * BUFFER_BYTES);
    while (getline(&line, &room, requests) > 0) {
        char *cursor = line;
        char *verb = strsep(&cursor, " ");
        if (!strcmp(verb, "call"))
            call(cursor);
        else if (!strcmp(verb, "peek"))
            peek(cursor, probe);
        else
            putc('n', replies);
        putc('\n', replies);
        fflush(replies);
    }
    return 0;
}
