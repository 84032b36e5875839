require "cgi"
require "erb"
require "uri"

$stdin.each_line do |line|
  owner, name, hex = line.match(/ruby\.(.+)\.(\w+) (\h*)/).captures
  puts Object.const_get(owner).send(name, [hex].pack("H*").force_encoding("UTF-8")).unpack1("H*")
rescue ArgumentError
  puts "!"
end
