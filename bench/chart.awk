# Draws the ratios in the table of docs/performance.md:
#
#     awk -f bench/chart.awk docs/performance.md >docs/performance.svg

BEGIN { FS = " *[|] *" }

$6 ~ /^\*\*[0-9.]+\*\*$/ {
    gsub(/[`*]/, "")
    names[++rows] = $2
    peers[rows] = $4
    ratios[rows] = $6 + 0
    most = ratios[rows] > most ? ratios[rows] : most
}

END {
    left = 150; top = 36; pitch = 20; scale = 420 / most; height = top + rows * pitch + 12
    printf "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='%d' font-family='sans-serif' font-size='12'>\n", height
    print "<rect width='100%' height='100%' fill='white'/>"
    printf "<text x='%d' y='22' font-weight='bold'>Times as fast as the fastest peer (the line is 1)</text>\n", left
    for (i = 1; i <= rows; i++) {
        y = top + (i - 1) * pitch
        printf "<text x='%d' y='%d' text-anchor='end'>%s</text>", left - 8, y + 12, names[i]
        printf "<rect x='%d' y='%d' width='%.1f' height='15' fill='%s'/>", left, y, ratios[i] * scale, ratios[i] < 1 ? "#d1603d" : "#3d85c6"
        printf "<text x='%.1f' y='%d'>%.1f <tspan fill='#777'>%s</tspan></text>\n", left + (ratios[i] < 1 ? 1 : ratios[i]) * scale + 6, y + 12, ratios[i], peers[i]
    }
    printf "<path d='M%.1f %dV%d' stroke='#222' stroke-dasharray='3 3'/>\n</svg>\n", left + scale, top - 4, height - 10
}
