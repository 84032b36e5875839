#:property PublishAot=false
using System.Net;
using System.Text;
using System.Web;

while (Console.ReadLine()?.Split(' ') is [var name, var hex])
{
    var text = Encoding.UTF8.GetString(Convert.FromHexString(hex));
    var result = name.Split("dotnet.")[1] switch
    {
        "Uri.EscapeDataString" => Uri.EscapeDataString(text),
        "Uri.UnescapeDataString" => Uri.UnescapeDataString(text),
        "HttpUtility.UrlEncode" => HttpUtility.UrlEncode(text),
        "HttpUtility.UrlDecode" => HttpUtility.UrlDecode(text),
        "WebUtility.UrlEncode" => WebUtility.UrlEncode(text),
        _ => WebUtility.UrlDecode(text),
    };
    Console.WriteLine(Convert.ToHexString(Encoding.UTF8.GetBytes(result)));
}
