#include "report.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

void print_job_result(const test_job *job) {
    for (int i = 0; i < job->output_lines.count; i++) puts(job->output_lines.items[i]);
    printf("%s %s", job->errors.count ? "FAIL" : "ok  ", job->file->name);
    if (job->test_index == DISCOVERY_INDEX)
        puts("");
    else
        printf(": %s\n", job->test_name);
    for (int i = 0; i < job->errors.count; i++) puts(job->errors.items[i]);
    if (job->errors.count) puts("");
    fflush(stdout);
}

int count_failed_jobs(const test_job *jobs, int job_count) {
    int failure_count = 0;
    for (int i = 0; i < job_count; i++) failure_count += jobs[i].errors.count > 0;
    return failure_count;
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The `unreached_items` of each job must be sorted. */
static bool is_unreached_in_all_jobs(const test_job *jobs, int job_count, const char *item) {
    for (int i = 0; i < job_count; i++) {
        const string_list *list = &jobs[i].unreached_items;
        if (jobs[i].has_coverage &&
            (list->count == 0 ||
             !bsearch(&item, list->items, (size_t)list->count, sizeof item, compare_strings)))
            return false;
    }
    return true;
}

static void print_unreached_items(const char *kind, const string_list *candidates,
                                  const test_job *jobs, int job_count) {
    size_t kind_length = strlen(kind);
    int printed_count = 0;
    for (int i = 0; i < candidates->count; i++) {
        const char *item = candidates->items[i];
        if (strncmp(item, kind, kind_length) != 0 ||
            !is_unreached_in_all_jobs(jobs, job_count, item))
            continue;
        if (printed_count++ == 0) printf("%ss that no test reached:", kind);
        printf("%s%s", printed_count > 1 ? "," : "", item + kind_length);
    }
    if (printed_count > 0) puts("");
}

void print_coverage_gaps(const test_job *jobs, int job_count) {
    const string_list *candidates = nullptr;
    for (int i = 0; i < job_count; i++) {
        const string_list *list = &jobs[i].unreached_items;
        if (list->count > 0)
            qsort(list->items, (size_t)list->count, sizeof(char *), compare_strings);
        if (jobs[i].has_coverage && (!candidates || list->count < candidates->count))
            candidates = list;
    }
    if (!candidates) return;
    print_unreached_items("screen", candidates, jobs, job_count);
    print_unreached_items("route", candidates, jobs, job_count);
}

/* XML cannot represent invalid UTF-8 or most control characters, so they become U+FFFD. */
static void write_escaped_text(FILE *file, const char *text, size_t size) {
    for (const char *end = text + size; text < end;) {
        utf8proc_int32_t code_point;
        utf8proc_ssize_t byte_count =
            utf8proc_iterate((const utf8proc_uint8_t *)text, end - text, &code_point);
        bool is_invalid = byte_count < 0 ||
                          (code_point < ' ' && code_point != '\n' && code_point != '\t') ||
                          code_point == 0xFFFE || code_point == 0xFFFF;
        if (is_invalid)
            fputs("&#xFFFD;", file);
        else if (code_point < 0x80 && strchr("<>&\"", code_point))
            fprintf(file, "&#%d;", code_point);
        else
            fwrite(text, 1, (size_t)byte_count, file);
        text += byte_count > 0 ? byte_count : 1;
    }
}

static void write_attribute(FILE *file, const char *name, const char *value) {
    fprintf(file, " %s=\"", name);
    write_escaped_text(file, value, strcspn(value, "\n"));
    fputc('"', file);
}

static void write_lines(FILE *file, const string_list *lines, const char *closing_tag) {
    for (int i = 0; i < lines->count; i++) {
        write_escaped_text(file, lines->items[i], strlen(lines->items[i]));
        fputc('\n', file);
    }
    fputs(closing_tag, file);
}

static void write_test_case(FILE *file, const test_job *job) {
    fputs("    <testcase", file);
    write_attribute(file, "classname", job->file->name);
    write_attribute(file, "name",
                    job->test_index == DISCOVERY_INDEX ? "(loading the file)" : job->test_name);
    fprintf(file, " time=\"%.3f\">\n", job->duration_seconds);
    if (job->errors.count > 0) {
        fputs("      <failure", file);
        write_attribute(file, "message", job->errors.items[0]);
        fputc('>', file);
        write_lines(file, &job->errors, "</failure>\n");
    }
    if (job->output_lines.count > 0) {
        fputs("      <system-out>", file);
        write_lines(file, &job->output_lines, "</system-out>\n");
    }
    fputs("    </testcase>\n", file);
}

static void write_test_suites(FILE *file, const test_job *jobs, int job_count) {
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", file);
    fprintf(file, "<testsuites tests=\"%d\" failures=\"%d\">\n", job_count,
            count_failed_jobs(jobs, job_count));
    for (int start_index = 0, end_index = 0; start_index < job_count; start_index = end_index) {
        while (end_index < job_count && jobs[end_index].file == jobs[start_index].file) end_index++;
        fputs("  <testsuite", file);
        write_attribute(file, "name", jobs[start_index].file->name);
        fprintf(file, " tests=\"%d\" failures=\"%d\">\n", end_index - start_index,
                count_failed_jobs(jobs + start_index, end_index - start_index));
        for (int i = start_index; i < end_index; i++) write_test_case(file, &jobs[i]);
        fputs("  </testsuite>\n", file);
    }
    fputs("</testsuites>\n", file);
}

bool write_junit_report(const char *path, const test_job *jobs, int job_count) {
    FILE *file = fopen(path, "w");
    if (file) write_test_suites(file, jobs, job_count);
    bool ok = file && !ferror(file);
    if (file && fclose(file) != 0) ok = false;
    if (!ok) fprintf(stderr, "segue: cannot write '%s': %s\n", path, strerror(errno));
    return ok;
}
