# Reads the log of `qemu -d in_asm,exec,nochain`, and prints how many instructions each function ran: COUNT NAME.
# A block is listed once, an instruction a line, just before it first runs. Each run of it gives a line of "Trace".
/^Trace/ { if (listed) { size[$3] = listed; name[$3] = NF > 4 ? $5 : "?"; listed = 0 } runs[$3]++; next }
/^0x/ { listed++ }
END {
    for (block in runs) total[name[block]] += runs[block] * size[block]
    for (function_name in total) printf "%.0f %s\n", total[function_name], function_name
}
