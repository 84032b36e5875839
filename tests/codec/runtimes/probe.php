<?php
while ($line = fgets(STDIN)) {
    [$name, $hex] = explode(" ", trim($line));
    echo bin2hex(explode(".", $name)[1](hex2bin($hex))), "\n";
}
